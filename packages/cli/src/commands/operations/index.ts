import type { Command } from 'commander';
import type { Io } from '../../shared/io.ts';
import { addCopyCommand } from './copy.ts';
import { addWorkerCommand } from './worker.ts';

export function addOperationsCommands(program: Command, io: Io): void {
  addWorkerCommand(program, io);
  addCopyCommand(program, io);
}
