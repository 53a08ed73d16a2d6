export type Handling = 'answered' | 'limited' | 'replayed' | 'undelivered' | 'storage' | 'error';
export type Observer = (command: string, outcome: Handling, milliseconds: number) => void;
