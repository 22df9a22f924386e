import { anthropicDriver } from './drivers/anthropic.ts';
import { adapterSuite } from './suite.ts';

adapterSuite(anthropicDriver);
