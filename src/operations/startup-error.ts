/** Something that the host must mend. Its message is the one line that they are shown. */
export class StartupError extends Error {}
