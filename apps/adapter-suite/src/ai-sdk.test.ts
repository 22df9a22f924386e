import { aiSdkDrivers } from './drivers/ai-sdk.ts';
import { adapterSuite } from './suite.ts';

for (const driver of aiSdkDrivers) adapterSuite(driver);
