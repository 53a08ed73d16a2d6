import type { Migrate } from './define.ts';

export const dictionaryUpgrade: Migrate = async () => {};
