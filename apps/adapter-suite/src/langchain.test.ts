import { langchainDrivers } from './drivers/langchain.ts';
import { adapterSuite } from './suite.ts';

for (const driver of langchainDrivers) adapterSuite(driver);
