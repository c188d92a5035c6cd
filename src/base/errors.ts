import { getSystemErrorMap, types } from "node:util";

/** The job could not be done: a wrong call, or input that cannot be read. The message is one line for a person. */
export class RotbenchError extends Error {
  override readonly name: string = "RotbenchError";
}

/** The folder is a code project, and holds nothing to audit. */
export class NoMemoryError extends RotbenchError {}

export function errorCode(error: unknown): string | undefined {
  // Not `instanceof`, which an error from another context fails.
  return types.isNativeError(error) && "code" in error ? String(error.code) : undefined;
}

/** Undefined where the system refuses, as for a file that is missing or closed to us. Any other error is a bug. */
export function unlessRefused<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch (error) {
    if (errorCode(error) === undefined) throw error;
    return undefined;
  }
}

/** The cause in plain words, without the system call and path that Node adds. */
export function causeOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const described = "errno" in error ? getSystemErrorMap().get(Number(error.errno)) : undefined;
  return described?.[1] ?? error.message;
}

export function ioError(action: string, file: string, cause: unknown): RotbenchError {
  return new RotbenchError(`cannot ${action} ${file}: ${causeOf(cause)}`, { cause });
}

/** Runs `use`, and reports whatever it throws as "cannot ACTION FILE". */
export function withIoError<T>(action: string, file: string, use: () => T): T {
  try {
    return use();
  } catch (error) {
    throw ioError(action, file, error);
  }
}
