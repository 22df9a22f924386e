import type { Command } from 'commander';
import type { Io } from '../../shared/io.ts';

export function addPlaybookCommands(_program: Command, _io: Io): void {}
