import {
  Alert,
  Card,
  CardBody,
  CardTitle,
  ClipboardCopy,
  Grid,
  GridItem,
  PageSection,
  Stack,
  type AlertProps,
} from '@patternfly/react-core';
import type { State, Workload } from '@slipway/shared/api/workloads';
import type { ReactNode } from 'react';
import { Facts } from '../../components/facts';
import { PageHeader } from '../../components/page-header';
import { Time } from '../../components/time';
import { listPath, type WorkloadKind } from './kinds';
import { marksOf } from './marks';
import { StartProgress } from './start-progress';
import { StateLabel } from './state-label';

const VARIANTS: Record<State, AlertProps['variant']> = {
  Starting: 'info',
  Running: 'success',
  Stopping: 'info',
  Stopped: 'info',
  Failed: 'danger',
};

interface Props {
  kind: WorkloadKind;
  workload: Workload;
  actions: ReactNode;
  /** What only this kind has. */
  facts: Record<string, ReactNode>;
  children?: ReactNode;
}

export function WorkloadDetailsPage({ kind, workload, actions, facts, children }: Props) {
  const { project, name, displayName, description, state, message, nextStep, steps, digest, url, owner } =
    workload;
  return (
    <>
      <PageHeader
        title={displayName}
        description={description}
        parent={{ to: listPath(kind, project), title: kind.title }}
        badge={<StateLabel state={state} />}
        actions={actions}
      />
      <PageSection>
        <Grid hasGutter>
          <GridItem lg={6}>
            <Card isFullHeight component="section" aria-labelledby="status-title">
              <CardTitle id="status-title" component="h2">
                Status
              </CardTitle>
              <CardBody>
                <Stack hasGutter>
                  <Alert
                    isInline
                    isLiveRegion
                    component="p"
                    className="slip-wrap"
                    variant={VARIANTS[state]}
                    title={message}
                  >
                    {nextStep}
                  </Alert>
                  {marksOf(workload).map(({ title, explanation, color }) => (
                    <Alert
                      key={title}
                      isInline
                      component="p"
                      variant={color === 'blue' || color === 'purple' ? 'info' : 'warning'}
                      className="slip-wrap"
                      title={title}
                    >
                      {explanation}
                    </Alert>
                  ))}
                  {steps.length > 0 && <StartProgress steps={steps} />}
                </Stack>
              </CardBody>
            </Card>
          </GridItem>
          <GridItem lg={6}>
            <Card isFullHeight component="section" aria-labelledby="details-title">
              <CardTitle id="details-title" component="h2">
                Details
              </CardTitle>
              <CardBody>
                <Facts
                  orientation={{ sm: 'horizontal' }}
                  facts={{
                    Image: workload.imageDisplayName || 'None',
                    Tag: workload.imageSelection,
                    Build: digest && <code>{digest}</code>,
                    ...facts,
                    'Resource name': name,
                    Created: (
                      <>
                        <Time at={workload.createdAt} />
                        {owner && ` by ${owner}`}
                      </>
                    ),
                    Stopped: workload.stoppedAt && <Time at={workload.stoppedAt} />,
                    'Stops if unused': workload.idleStopAt && <Time at={workload.idleStopAt} />,
                    Link: (
                      <ClipboardCopy
                        variant="inline-compact"
                        hoverTip="Copy the link"
                        clickTip="Copied"
                        copyAriaLabel="Copy the link"
                      >
                        {url}
                      </ClipboardCopy>
                    ),
                  }}
                />
              </CardBody>
            </Card>
          </GridItem>
          {children}
        </Grid>
      </PageSection>
    </>
  );
}
