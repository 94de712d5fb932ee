import { Alert, Progress } from '@patternfly/react-core';
import type { Capacity } from '@slipway/shared/api/sizes';
import type { Workbench } from '@slipway/shared/api/workbenches';
import { quotaName, takes, whyNotFit, type Demand } from '@slipway/shared/fit';
import { formatAmount } from '@slipway/shared/quantity';

interface Props {
  requested: Demand | undefined;
  accelerator: { name: string; count: string };
  capacity: Capacity;
  /** The project's workbenches, to say what uses the quota. */
  workbenches: Workbench[];
  heldResources?: Demand;
}

function gpuWarnings({ accelerator: { name, count }, capacity, heldResources }: Props): string[] {
  const gpu = capacity.accelerators.find((candidate) => candidate.name === name);
  if (!gpu) return [];
  if (Number(count) > gpu.mostOnOneNode)
    return [`No node has more than ${gpu.mostOnOneNode} of ${gpu.displayName} now.`];
  return Number(count) > gpu.free + takes(gpu.resource, heldResources)
    ? [`Only ${gpu.free} of ${gpu.displayName} are free now.`]
    : [];
}

/** A misfit warns and does not refuse: room may be made, or a node added. */
export function CapacitySummary(props: Props) {
  const { requested, capacity, workbenches, heldResources } = props;
  const warnings = [
    ...(requested ? whyNotFit(requested, capacity, heldResources) : []),
    ...gpuWarnings(props),
  ];
  const admitted = workbenches.filter(({ steps }) => steps[0]?.progress === 'done');
  return (
    <>
      {capacity.quotas
        .filter(
          ({ resource }) =>
            takes(resource, requested) > 0 || /storage$|^persistentvolumeclaims$/.test(resource),
        )
        .map(({ resource, hard, used }, index) => {
          const users = admitted
            .filter(({ resources }) => takes(resource, resources) > 0)
            .map(
              ({ displayName, resources }) =>
                `${displayName} (${formatAmount(resource, takes(resource, resources))})`,
            );
          const left = `${formatAmount(resource, Math.max(0, hard - used))} of ${formatAmount(resource, hard)} left`;
          return (
            <div key={index}>
              <Progress
                size="sm"
                title={`Quota for ${quotaName(resource)}`}
                measureLocation="none"
                max={hard || 1}
                value={used}
                valueText={left}
              />
              <div className="slip-subtle slip-clamp">
                {left}
                {users.length > 0 && `. Used by ${users.join(', ')}`}
              </div>
            </div>
          );
        })}
      {warnings.length > 0 && (
        <Alert isInline isLiveRegion variant="warning" component="p" title="It will not start now">
          {warnings.join(' ')}
        </Alert>
      )}
    </>
  );
}
