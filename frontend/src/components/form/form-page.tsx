import {
  Alert,
  Button,
  Card,
  CardBody,
  CardFooter,
  CardTitle,
  Flex,
  Form,
  PageSection,
  Stack,
} from '@patternfly/react-core';
import type { ReactNode } from 'react';
import { FormProvider, type FieldValues, type UseFormReturn } from 'react-hook-form';
import { DetailsList } from '../details-list';
import { LinkButton } from '../link-button';
import { useSubmit } from './use-submit';

interface Props<T extends FieldValues> {
  form: UseFormReturn<T>;
  save: (values: T) => Promise<unknown>;
  submitLabel: string;
  cancelTo: string;
  summary: Record<string, ReactNode>;
  /** Shown above the buttons. */
  summaryFooter?: ReactNode;
  children: ReactNode;
}

/**
 * A long form beside a sticky summary card. The card holds the submit button, so the button stays in view.
 */
export function FormPage<T extends FieldValues>({
  form,
  save,
  submitLabel,
  cancelTo,
  summary,
  summaryFooter,
  children,
}: Props<T>) {
  const { submit, busy, errorSummary } = useSubmit(form, save);
  return (
    <PageSection>
      <FormProvider {...form}>
        <div className="slip-form-page">
          <Form id="page-form" onSubmit={submit}>
            {children}
          </Form>
          <Card component="section" aria-labelledby="summary-title">
            <CardTitle id="summary-title" component="h2">
              Summary
            </CardTitle>
            <CardBody>
              <Stack hasGutter>
                <DetailsList details={summary} />
                {summaryFooter}
                {errorSummary && (
                  <Alert
                    isInline
                    isLiveRegion
                    variant="danger"
                    component="p"
                    className="slip-wrap"
                    title={errorSummary}
                  />
                )}
              </Stack>
            </CardBody>
            <CardFooter>
              <Flex gap={{ default: 'gapSm' }}>
                <Button type="submit" form="page-form" isLoading={busy}>
                  {submitLabel}
                </Button>
                <LinkButton variant="link" to={cancelTo}>
                  Cancel
                </LinkButton>
              </Flex>
            </CardFooter>
          </Card>
        </div>
      </FormProvider>
    </PageSection>
  );
}
