import { Alert, List, ListItem } from '@patternfly/react-core';
import type { IdleRules } from '@slipway/shared/api/sizes';
import { formatDuration } from '@slipway/shared/duration';
import { useQuery } from '@tanstack/react-query';
import { useWatch } from 'react-hook-form';
import { api } from '../../../api/client';
import { toNumber } from '../../../components/form/parse-input';
import { Time } from '../../../components/time';
import { mapMinutes, type SettingsValues } from './settings-values';

const MAX_LISTED = 5;

/** Names the running workbenches that the idle limits in the form would stop sooner. */
export function IdlePreview({ saved }: { saved: IdleRules }) {
  const typed = useWatch<SettingsValues, 'workbenchIdle'>({ name: 'workbenchIdle' });
  const query = mapMinutes(typed, toNumber);
  const isChanged = JSON.stringify(query) !== JSON.stringify(mapMinutes(saved, Number));
  const isValid = Object.values(query).every((minutes) => minutes >= 0 && minutes <= 525_600);
  const { data, error } = useQuery({
    queryKey: ['usage', 'idle-preview', query],
    queryFn: () => api.request('GET /api/v1/admin/idle-preview', { query }),
    enabled: isChanged && isValid,
    gcTime: 0,
  });
  if (error)
    return (
      <Alert
        isInline
        variant="warning"
        component="p"
        title={`Could not check which workbenches this affects. ${error.message}`}
      />
    );
  if (!data?.items.length) return null;
  const { items, noticeMinutes } = data;
  return (
    <Alert
      isInline
      isLiveRegion
      variant="warning"
      component="p"
      className="slip-wrap"
      title={`${items.length} running ${items.length === 1 ? 'workbench gets' : 'workbenches get'} a shorter idle limit`}
    >
      <p>Owners see a notice, and nothing is stopped as idle for {formatDuration(noticeMinutes * 60_000)}.</p>
      <List>
        {items.slice(0, MAX_LISTED).map(({ project, name, displayName, owner, idleStopAt }) => (
          <ListItem key={`${project}/${name}`}>
            {displayName} ({[project, owner].filter(Boolean).join(', ')}) stops <Time at={idleStopAt} /> if
            unused
          </ListItem>
        ))}
        {items.length > MAX_LISTED && <ListItem>and {items.length - MAX_LISTED} more</ListItem>}
      </List>
    </Alert>
  );
}
