import { editSettingsSchema, settingsSchema, type EditableSettings } from '@slipway/shared/api/settings';
import type { Settings, SettingsSource } from '../../../domain/settings';
import { route } from '../../auth/guard';
import { ADMIN_PATH, errorResponses, type Api } from '../../http/api';
import { assertUnchanged } from '../../http/assert-unchanged';
import { checkSettings } from './check-settings';

/** Blocked digests have routes of their own. */
const editableSettings = (settings: Settings) =>
  Object.fromEntries(
    Object.entries(settings).filter(([key]) => key in settingsSchema.shape),
  ) as EditableSettings;

export async function settingsRoutes(api: Api, { settings }: { settings: SettingsSource }): Promise<void> {
  const path = `${ADMIN_PATH}/settings`;
  const response = { 200: settingsSchema, ...errorResponses };

  api.get(path, route('admin', 'The settings', { response }), () => editableSettings(settings.current));

  api.patch(
    path,
    route('admin', 'Change the given settings', { body: editSettingsSchema, response }),
    async ({ body: { expected, ...changes } }) => {
      const checked = checkSettings(changes);
      await settings.change((current) => {
        assertUnchanged(current, expected);
        return checked;
      });
      return editableSettings(settings.current);
    },
  );
}
