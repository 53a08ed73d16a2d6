import fc from 'fast-check';

// Every property test replays the same cases, so a failure is never a matter of luck.
fc.configureGlobal({ seed: 52 });
