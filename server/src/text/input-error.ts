/** Input that cannot be used. Its message is written for the user, and front ends show it without a stack. */
export class InputError extends Error {}
