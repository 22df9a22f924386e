import { mastraDrivers } from './drivers/mastra.ts';
import { adapterSuite } from './suite.ts';

for (const driver of mastraDrivers) adapterSuite(driver);
