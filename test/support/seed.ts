// Every property test replays the same cases, so a failure is never a matter of luck.

import fc from 'fast-check';

fc.configureGlobal({ seed: 52 });
