import type { Suggestion } from '../catalog/grammar';
import type { Value } from '../text/value';
import type { Hover } from './file-features';

export const configHover: (source: Value, offset: number) => Hover | undefined = () => undefined;
export const configSuggestions: (source: Value, offset: number) => readonly Suggestion[] = () => [];
