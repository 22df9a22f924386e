import { expect, it } from 'vitest';
import { cliIn } from '../../../test/playbook-cli.ts';

it('says how to begin, and then where the lessons are while the playbook on show has none', async () => {
  const { ace } = cliIn();
  expect((await ace('studio')).stderr).toMatch(/To begin.*\n {2}ace add /);
  await ace('add', 'Be brief.', '--scope', 'acme/billing');
  await ace('add', 'Be kind.', '--name', 'sales');
  const { stdout } = await ace('show');
  expect(stdout).toContain('Scopes below it have lessons: acme/billing (1 lesson). Choose one with --scope.');
  expect(stdout).toContain('The store also holds other playbooks: sales. Choose one with --name.');
  expect((await ace('show', '--scope', 'acme/billing/eu')).stdout).toContain('It inherits lessons from above.');
  expect((await ace('show', '--name', 'sales')).stdout).not.toContain('Choose one');
});
