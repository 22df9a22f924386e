// Mastra reports usage and may refresh its list of providers unless it is told not to. Import this before Mastra.
process.env.MASTRA_TELEMETRY_DISABLED = '1';
process.env.MASTRA_OFFLINE = '1';
