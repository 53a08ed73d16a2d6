import type { Migrate } from './define.ts';

export const redrawLiveMessages: Migrate = async () => {};
