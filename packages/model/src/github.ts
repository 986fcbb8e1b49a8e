import type { Machine } from './ports.ts';

export function gitHubSite({ variable }: Machine): string {
  return (variable('NIWA_GITHUB_URL') ?? 'https://github.com').replace(/\/+$/, '');
}
