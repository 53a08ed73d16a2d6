// Loaded into the measured process, which then reports on itself at each SIGUSR2.

let readings = 0;

process.on('SIGUSR2', () => {
  const { user, system } = process.cpuUsage();
  console.error(`usage ${++readings}: ${user + system} µs, ${process.memoryUsage.rss()} bytes`);
});
