/** Its message names the cause, and is shown without a stack trace. */
export class Failure extends Error {}
