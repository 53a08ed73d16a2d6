export const ADVENTURE_LENGTH = 12;
