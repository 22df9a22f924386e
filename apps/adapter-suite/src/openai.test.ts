import { openaiDrivers } from './drivers/openai.ts';
import { adapterSuite } from './suite.ts';

for (const driver of openaiDrivers) adapterSuite(driver);
