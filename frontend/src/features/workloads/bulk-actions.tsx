import { Button, Content, List, ListItem, ToolbarItem } from '@patternfly/react-core';
import { useQueryClient } from '@tanstack/react-query';
import type { Workload } from '@slipway/shared/api/workloads';
import { useState } from 'react';
import { api } from '../../api/client';
import { Explained } from '../../components/explained';
import { onDemand } from '../../components/on-demand';
import type { WorkloadKind } from './kinds';

const FormDialog = onDemand(
  async () => (await import('../../components/form/form-dialog')).FormDialog<object>,
);

/** Why the user may not take an action. */
export type Refusals = Partial<Record<'Stop' | 'Delete', string>>;

export function BulkActions({
  kind,
  selected,
  refusals,
}: {
  kind: WorkloadKind;
  selected: Workload[];
  refusals: Refusals;
}) {
  // Fixed when the dialog opens, so that it acts on exactly what it shows.
  const [pending, setPending] = useState<{ verb: 'Stop' | 'Delete'; targets: Workload[] }>();
  const client = useQueryClient();

  async function carryOut({ verb, targets }: NonNullable<typeof pending>) {
    const failures: Workload[] = [];
    const causes: string[] = [];
    for (const target of targets) {
      const params = { project: target.project, name: target.name };
      try {
        if (verb === 'Stop')
          await api.request(`POST /api/v1/projects/{project}/${kind.collection}/{name}/stop`, { params });
        else await api.request(`DELETE /api/v1/projects/{project}/${kind.collection}/{name}`, { params });
      } catch (error) {
        failures.push(target);
        causes.push(`${target.displayName}: ${(error as Error).message}`);
      }
    }
    await client.invalidateQueries({ queryKey: ['workloads'] });
    if (failures.length === 0) return;
    setPending({ verb, targets: failures });
    throw new Error(`${targets.length - failures.length} of ${targets.length} done. ${causes.join(' ')}`);
  }

  const count = pending?.targets.length ?? 0;
  return (
    <>
      {selected.length > 0 &&
        (['Stop', 'Delete'] as const).map((verb) => (
          <ToolbarItem key={verb}>
            <Explained reason={refusals[verb]}>
              <Button
                isAriaDisabled={!!refusals[verb]}
                variant="secondary"
                isDanger={verb === 'Delete'}
                onClick={() => setPending({ verb, targets: selected })}
              >
                {verb} {selected.length} selected
              </Button>
            </Explained>
          </ToolbarItem>
        ))}
      {pending && (
        <FormDialog
          danger={pending.verb === 'Delete'}
          title={`${pending.verb} ${count} ${count === 1 ? kind.noun : kind.plural}?`}
          confirm={pending.verb}
          defaultValues={{}}
          save={() => carryOut(pending)}
          onClose={() => setPending(undefined)}
        >
          <List>
            {pending.targets.map(({ project, name, displayName, owner }) => (
              <ListItem key={`${project}/${name}`}>
                {displayName}{' '}
                <span className="slip-subtle">{[project, owner].filter(Boolean).join(' · ')}</span>
              </ListItem>
            ))}
          </List>
          <Content component="p">{kind.interruption} No volume is deleted.</Content>
        </FormDialog>
      )}
    </>
  );
}
