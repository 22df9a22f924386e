import type { Command } from 'commander';
import type { Io } from '../../shared/io.ts';
import { addMcpCommand } from './mcp.ts';
import { addServeCommand } from './serve.ts';
import { addStudioCommand } from './studio.ts';

export function addServingCommands(program: Command, io: Io): void {
  addStudioCommand(program, io);
  addServeCommand(program, io);
  addMcpCommand(program, io);
}
