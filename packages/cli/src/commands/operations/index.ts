import type { Command } from 'commander';
import type { Io } from '../../shared/io.ts';

export function addOperationsCommands(_program: Command, _io: Io): void {}
