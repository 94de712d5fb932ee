// When the Settings changed in ways that affect running work. Admins may change them with kubectl, so the controller
// notes the times, in an annotation of the Settings.
import type { BlockedDigest } from '@slipway/shared/api/notices';
import type { IdleRules } from '@slipway/shared/api/sizes';
import type { KeyValue } from './keys/keys';

export type SettingsChanges = KeyValue<'settingsChanges'>;

const LIMITS = ['defaultMinutes', 'maxMinutes', 'gpuMinutes'] as const;

/** Whatever `recorded` does not know yet has changed `now`. A limit of 0 is no limit. */
export function nextSettingsChanges(
  recorded: SettingsChanges,
  { workbenchIdle: idle, blockedDigests }: { workbenchIdle: IdleRules; blockedDigests: BlockedDigest[] },
  now: number,
): SettingsChanges {
  const lowered = LIMITS.some((limit) => (idle[limit] || Infinity) < (recorded.idle[limit] || Infinity));
  return {
    idle,
    idleLoweredAt: lowered ? now : recorded.idleLoweredAt,
    blockedAt: Object.fromEntries(
      blockedDigests.map(({ digest }) => [digest, recorded.blockedAt[digest] ?? now]),
    ),
  };
}

/** For Settings that have no record yet: all that is known is that their limits are no older than `since`. */
export const unchangedSince = (idle: IdleRules, since: number): SettingsChanges => ({
  idle,
  idleLoweredAt: since,
  blockedAt: {},
});
