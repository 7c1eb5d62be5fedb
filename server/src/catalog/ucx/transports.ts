import { lazy } from '../../text/collections';
import { itemsOf, partOf, type Token, whole } from '../../text/tokens';
import load from './transports.yaml';

export interface Transport {
  readonly meaning: string;
  /** How far it can carry messages between ranks. Absent if it only helps another transport. */
  readonly reach?: 'node' | 'network';
}

/** A value of `UCX_TLS`. */
export interface TransportList {
  /** It names the transports to leave out. */
  readonly negated: boolean;
  readonly items: readonly TransportItem[];
}

export interface TransportItem extends Token {
  /** Without a `\` before it, or `:aux` after it. */
  readonly name: string;
  /** Absent if UCX has none of that name. */
  readonly transport?: Transport;
}

export const transports = lazy(() => new Map(Object.entries(load() as Record<string, Transport>)));

export function parseTransports(text: string): TransportList {
  const negated = text.startsWith('^');
  const items = itemsOf(partOf(whole(text), negated ? 1 : 0)).map((item) => {
    const name = item.text.replace(/^\\|:aux$/g, '');
    return { ...item, name, transport: transports().get(name) };
  });
  return { negated, items };
}

/** The farthest that a value of `UCX_TLS` can carry messages. */
export function reachOf(text: string): 'nowhere' | 'node' | 'network' {
  const { negated, items } = parseTransports(text);
  const reaches = items.map(({ transport }) => transport?.reach);
  if (negated || text === 'all' || reaches.includes('network')) return 'network';
  return reaches.includes('node') ? 'node' : 'nowhere';
}
