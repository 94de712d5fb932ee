import {
  Alert,
  Button,
  Checkbox,
  Content,
  Flex,
  FormSelect,
  FormSelectOption,
  Stack,
} from '@patternfly/react-core';
import { DownloadIcon } from '@patternfly/react-icons';
import { LogViewer, LogViewerSearch } from '@patternfly/react-log-viewer';
import type { Inspection } from '@slipway/shared/api/inspection';
import { useState } from 'react';
import { LoadingState } from '../../components/query-boundary';
import { logDownloadUrl, MAX_LINES, useLog, type LogSource } from './use-log';

function Log({ source }: { source: LogSource }) {
  const log = useLog(source);
  const [atEnd, setAtEnd] = useState(true);
  if (!log) return <LoadingState label="the log" />;
  return (
    <>
      {log.error && (
        <Alert isInline variant="warning" component="p" className="slip-wrap" title={log.error} />
      )}
      {log.text && (
        // Its scrolling area is the library's own, and the keyboard needs a way into it.
        <div
          ref={(element) =>
            element?.querySelector('.pf-v6-c-log-viewer__scroll-container')?.setAttribute('tabindex', '0')
          }
        >
          <LogViewer
            data={log.text}
            height={440}
            hasLineNumbers={false}
            scrollToRow={atEnd ? log.text.split('\n').length : undefined}
            onScroll={({ scrollUpdateWasRequested, scrollOffsetToBottom }) =>
              scrollUpdateWasRequested || setAtEnd(scrollOffsetToBottom < 10)
            }
            toolbar={
              <div className="slip-field slip-log-search">
                <LogViewerSearch
                  placeholder="Search the log"
                  aria-label="Search the log"
                  minSearchChars={2}
                />
              </div>
            }
          />
        </div>
      )}
      {!log.error && (
        <div className="slip-subtle">
          {log.ended ? 'This run has ended.' : `Live: the last ${MAX_LINES} lines.`}
        </div>
      )}
    </>
  );
}

interface Props extends Pick<LogSource, 'collection' | 'project' | 'name'> {
  containers: Inspection['containers'];
  /** Changes whenever there is a new log to follow. */
  startedAt: string;
}

export function LogsTab({ collection, project, name, containers, startedAt }: Props) {
  const [chosen, setChosen] = useState<string>();
  const [previous, setPrevious] = useState(false);
  const container = containers.find((candidate) => candidate.name === chosen) ?? containers[0];
  if (!container)
    return (
      <Content component="p">
        There is no log, because it has no container now. A log does not outlive its Pod.
      </Content>
    );
  const source = {
    collection,
    project,
    name,
    container: container.name,
    previous: previous && container.restarts > 0,
  };
  const url = logDownloadUrl(source);
  return (
    <Stack hasGutter>
      <Flex alignItems={{ default: 'alignItemsCenter' }}>
        <div>
          <FormSelect
            aria-label="Container"
            value={container.name}
            onChange={(_event, value) => setChosen(value)}
          >
            {containers.map((option) => (
              <FormSelectOption key={option.name} value={option.name} label={option.name} />
            ))}
          </FormSelect>
        </div>
        {container.restarts > 0 && (
          <Checkbox
            id="previous-log"
            label="Before its last crash"
            isChecked={previous}
            onChange={(_event, checked) => setPrevious(checked)}
          />
        )}
        <Button variant="link" component="a" href={url} download={`${name}.log`} icon={<DownloadIcon />}>
          Download
        </Button>
      </Flex>
      <Log key={`${url} ${container.restarts} ${startedAt}`} source={source} />
    </Stack>
  );
}
