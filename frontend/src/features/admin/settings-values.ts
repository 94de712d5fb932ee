import type { EditableSettings } from '@slipway/shared/api/settings';
import { splitList, toNumber } from '../../components/form/changes';

export const settingsValues = (settings: EditableSettings) => ({
  ...settings,
  allowedRegistries: settings.allowedRegistries.join('\n'),
  sidecarImages: settings.sidecarImages.join('\n'),
  importIntervalSeconds: String(settings.importIntervalSeconds),
  tensorboardsPerProject: String(settings.tensorboardsPerProject),
  tensorboardIdleMinutes: String(settings.tensorboardIdleMinutes),
});
export type SettingsValues = ReturnType<typeof settingsValues>;

export const settingsRequest = (values: SettingsValues): EditableSettings => ({
  ...values,
  allowedRegistries: splitList(values.allowedRegistries),
  sidecarImages: splitList(values.sidecarImages),
  importIntervalSeconds: toNumber(values.importIntervalSeconds),
  tensorboardsPerProject: toNumber(values.tensorboardsPerProject),
  tensorboardIdleMinutes: toNumber(values.tensorboardIdleMinutes),
});
