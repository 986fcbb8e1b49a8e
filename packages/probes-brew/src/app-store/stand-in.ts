import { Exit, faults, recall, remember, say } from '../../../../test/stand-ins/state.ts';

const STORE = {
  497799835: { name: 'Xcode', owned: true },
  409183694: { name: 'Keynote (Mac)' },
  1: { name: 'Paid', paid: true },
};

function mas([verb, id]) {
  if (faults().masFails) throw new Exit(1, 'Error: Spotlight is not answering');
  const app = STORE[id];
  const versionOf = (each) => recall('mas-versions')[each] ?? '1.0';
  if (verb === 'list') {
    for (const [each, name] of Object.entries(recall('mas')))
      say(`${each.padStart(10)}  ${name.padEnd(16)}  (${versionOf(each)})`);
  } else if (verb === 'outdated') {
    for (const [each, name] of Object.entries(recall('mas'))) {
      if (faults().outdated?.includes(each) && versionOf(each) !== '2.0')
        say(`${each.padStart(10)}  ${name.padEnd(16)}  (${versionOf(each).padEnd(6)} -> 2.0)`);
    }
  } else if (verb === 'update') {
    if (!recall('mas')[id] || faults().upgradeFails?.includes(id))
      throw new Exit(1, `Error: Failed to update ${id}`);
    remember('mas-versions', (versions) => ({ ...versions, [id]: '2.0' }));
  } else if (verb === 'uninstall') {
    remember('mas', (apps) => ({ ...apps, [id]: undefined }));
  } else if (app && !app.paid && (verb === 'get' || app.owned)) {
    remember('mas', (apps) => ({ ...apps, [id]: app.name }));
  } else {
    throw new Exit(1, 'Error: This redownload is not available for this Apple Account');
  }
}

export default { mas };
