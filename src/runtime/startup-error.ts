/** Something that the host must mend. Its message is the one line that they are shown. */
export class StartupError extends Error {}

export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error ? String(error.code) : undefined;
}

/** What a library or the system said, on one line. Not for an error that may quote a member or a token. */
export function causeOf(error: unknown): string {
  const said = (error instanceof Error && error.message) || codeOf(error) || String(error);
  return said.replaceAll(/\s+/g, ' ').trim();
}
