import { suite } from './vitest.config.ts';

export default suite(/^test\/(?:postgres|journeys|services|releases)\//, 'test/postgres/setup.ts');
