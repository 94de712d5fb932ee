import { Alert, Bullseye, Button, Card, CardBody, Content, Form, Title } from '@patternfly/react-core';
import { FormProvider, useForm } from 'react-hook-form';
import { useSearchParams } from 'react-router';
import { TextField } from '../../components/form/text-field';
import { useSubmit } from '../../components/form/use-submit';
import { signIn } from './queries';

/** Only ever a page of Slipway, whatever the link said. */
function ownUrl(next: string | null): string {
  const url = URL.parse(next ?? '/', location.origin);
  return url?.origin === location.origin && url.protocol === location.protocol ? url.href : '/';
}

export function SignInPage() {
  const [params] = useSearchParams();
  const form = useForm({ defaultValues: { token: '' } });
  const { submit, busy, error } = useSubmit(form, async ({ token }) => {
    await signIn(token);
    location.assign(ownUrl(params.get('next')));
  });
  return (
    <Bullseye component="main" className="slip-sign-in">
      <title>Sign in · Slipway</title>
      <Card isLarge className="slip-field">
        <CardBody>
          <FormProvider {...form}>
            <Form onSubmit={submit}>
              <img src="/logo.svg" alt="" width={48} height={48} />
              <Title headingLevel="h1">Sign in to Slipway</Title>
              {params.has('failed') && (
                <Alert
                  isInline
                  variant="warning"
                  component="p"
                  title="That sign-in link is not valid here."
                />
              )}
              <Content component="p">
                Open the sign-in link that Slipway printed when it started, or enter a Kubernetes token.
              </Content>
              <TextField name="token" label="Token" type="password" required="Enter a token." />
              {error && <Alert isInline isLiveRegion variant="danger" component="p" title={error} />}
              <Button type="submit" isBlock isLoading={busy}>
                Sign in
              </Button>
            </Form>
          </FormProvider>
        </CardBody>
      </Card>
    </Bullseye>
  );
}
