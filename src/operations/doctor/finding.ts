// What every check of `besace doctor` reports.

/** One line of the diagnosis. A fault's text ends with how to mend it. */
export interface Finding {
  readonly subject: string;
  readonly sound: boolean;
  readonly text: string;
}

export function sound(subject: string, text: string): Finding {
  return { subject, sound: true, text };
}

export function fault(subject: string, text: string): Finding {
  return { subject, sound: false, text };
}
