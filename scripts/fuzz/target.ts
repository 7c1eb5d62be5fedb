import type { Random } from './random';

/** One part of the product, with the texts that it is meant to read. */
export interface Target {
  readonly name: string;
  /** Its part in every thousand inputs. Cheap targets get more. */
  readonly share: number;
  /** Pieces of its language, for mutations to put in. */
  words(): readonly string[];
  draw(random: Random): Trial;
}

export interface Trial {
  /** A sound input, to be mutated. */
  readonly text: string;
  /** All else that it takes to repeat the trial. */
  readonly setting?: unknown;
  /** Throws if a promise is broken. */
  exercise(text: string): void;
}
