import type { Command } from 'commander';
import type { Io } from '../../shared/io.ts';
import { addRunsCommand } from '../runs/runs.ts';
import { addFailedCommand } from './failed.ts';
import { addFeedbackCommand } from './feedback.ts';
import { addForgetCommand } from './forget.ts';
import { addReviewCommand } from './review.ts';
import { addStatsCommand } from './stats.ts';

export function addOversightCommands(program: Command, io: Io): void {
  addReviewCommand(program, io);
  addRunsCommand(program, io);
  addFeedbackCommand(program, io);
  addStatsCommand(program, io);
  addFailedCommand(program, io);
  addForgetCommand(program, io);
}
