import type { Migrate } from './define.ts';

export const firstReleaseData: Migrate = async () => {};
