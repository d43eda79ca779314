// Loaded into the pool server. It answers any message with the CPU time of all its threads, in ms.
process.on("message", () => {
  const { user, system } = process.cpuUsage();
  process.send?.((user + system) / 1000);
});
process.channel?.unref();
