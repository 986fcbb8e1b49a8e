import { type Dict, field } from '@niwa/model';
import type { Address } from './address.ts';
import { DOCK, FINDER, GLOBAL, nameOf } from './domain.ts';

// Apps keep their bookkeeping beside their settings. These patterns, from a survey of real
// preference files over time, are the keys that change without anyone having chosen anything.

function patterns(...globs: string[]): RegExp {
  const alternatives = globs.flatMap((line) => line.split(', '));
  const source = alternatives.join('|').replaceAll('.', String.raw`\.`).replaceAll('*', '.*');
  return new RegExp(`^(${source})$`, 's');
}

const ANYWHERE = patterns(
  'NSWindow Frame *, NSToolbar Configuration *, NSSplitView *, NSTableView *, NSOutlineView *',
  'NSNav*, NSOSPLast*, NSStatusItem Preferred Position *, SULast*, SUHasLaunched*',
  'last-analytics-stamp, last-messagetrace-stamp, LastHeartbeatDateString*, LastPeriodic*',
);

/** Inside dictionaries, judged by their names alone. */
const ENTRIES = patterns('scrollPosition*, WindowState, WindowBounds');

const BY_DOMAIN = new Map<string, RegExp>([
  [
    DOCK,
    patterns('mod-count, lastShowIndicatorTime, recent-apps, trash-full, loc, region, version'),
  ],
  [
    FINDER,
    patterns(
      'FXRecentFolders, FXDesktopVolumePositions, FXICloud*, *WindowLocation, *Window.Location',
      'RecentMoveAndCopyDestinations, GoToField*, FXConnectTo*, FXLastSearchScope, LastTrashState',
      '*Upgrade*, *Version, FK_*, *DisclosedState, SidebarWidth*, SidebarShowing*, FXDetached*',
      'FXSyncExtension*, TagsCloudSerialNumber, DataSeparatedDisplayNameCache',
      'PreferencesWindow.LastSelection, BrowserWindowState',
    ),
  ],
  [
    GLOBAL,
    patterns(
      'NSLinguisticDataAssets*, AK*, _AK*, com.apple.finder.SyncExtensions, com.apple.gms.*',
      'NSSpellChecker*, ACDMonthlyAnalyticsLastPosted, AppleLanguagesDidMigrate, NavPanel*',
      // The last of these is a person's own text, and no business of a repo's.
      'AppleLanguagesSchemaVersion, NSUserDictionaryReplacementItems',
    ),
  ],
  [
    'com.apple.controlcenter',
    patterns(
      'LiveActivityState, *CustomizationState, NSStatusItem Visible Item-*, HasAttempted*',
      'missionControlTooltipCount',
    ),
  ],
  ['com.apple.screencapture', patterns('last-selection*')],
]);

/** `values` is the rest of the domain: with automatic appearance, dark mode comes and goes alone. */
export function isChurn({ domain, path: [name, ...inner] }: Address, values: Dict): boolean {
  if (domain === GLOBAL && name === 'AppleInterfaceStyle') {
    return Boolean(field(values, 'AppleInterfaceStyleSwitchesAutomatically'));
  }
  if (inner.some((entry) => ENTRIES.test(entry))) return true;
  return ANYWHERE.test(name) || (BY_DOMAIN.get(nameOf(domain))?.test(name) ?? false);
}
