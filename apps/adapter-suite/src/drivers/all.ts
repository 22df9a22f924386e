import type { Driver } from '../driver.ts';
import { aiSdkDrivers } from './ai-sdk.ts';
import { anthropicDriver } from './anthropic.ts';
import { langchainDrivers } from './langchain.ts';
import { mastraDrivers } from './mastra.ts';
import { openaiDrivers } from './openai.ts';

export const frameworkDrivers: Driver[] = [...aiSdkDrivers, ...langchainDrivers, ...mastraDrivers];
export const allDrivers: Driver[] = [...frameworkDrivers, ...openaiDrivers, anthropicDriver];
