import { chooseCard, confirm, expectState, openWorkload, row } from '../support/dashboard';
import { expect, auditPage, test } from '../support/fixtures';
import { JupyterLab } from '../support/jupyter-lab';

test('pick a tag, start JupyterLab, run a cell, stop, start, and find the notebook again', async ({
  page,
  project,
  driver,
}) => {
  await page.goto(`/projects/${project}/workbenches`);
  await expect(page.getByRole('heading', { name: /No workbenches in/ })).toBeVisible();
  await auditPage(page, 'list-empty');

  await page.getByRole('link', { name: 'Create workbench' }).click();
  await page.getByRole('textbox', { name: 'Name', exact: true }).fill('Churn model');
  await expect(page.getByText('Its resource name will be churn-model')).toBeVisible();
  await chooseCard(page, 'SciPy stack');
  await expect(page.getByRole('region', { name: 'Summary' })).toContainText('SciPy stack, tag 2026.1');
  await chooseCard(page, 'JupyterLab');
  await expect(page.getByRole('radio', { name: '4.6 Recommended' })).toBeChecked();
  await auditPage(page, 'create');
  await page.getByRole('radio', { name: '4.4', exact: true }).check();
  await page.getByRole('button', { name: 'Create workbench' }).click();

  await expectState(page, 'Starting');
  await expect(page.getByText(`Successfully assigned ${project}/churn-model-0`)).toBeVisible();
  await expectState(page, 'Running');
  await auditPage(page, 'details-running');

  let lab = new JupyterLab(await openWorkload(page, 'Churn model'));
  await lab.newNotebook();
  expect(new URL(lab.page.url()).origin).not.toBe(driver.access.url);
  await lab.run('import jupyterlab; print("answer", 6 * 7, "on", jupyterlab.__version__)');
  await expect(lab.output).toContainText('answer 42 on 4.4.');
  await lab.save('findings.ipynb');
  const saved = () =>
    driver.http(
      `${new URL(lab.page.url()).origin}/notebook/${project}/churn-model/api/contents/findings.ipynb`,
    );
  await expect.poll(async () => (await saved()).text).toContain('answer 42');
  await lab.page.close();

  await page
    .getByRole('navigation', { name: 'Breadcrumb' })
    .getByRole('link', { name: 'Workbenches' })
    .click();
  // The details page has a button of the same name, and stays on screen until the list has rendered.
  await row(page, 'Churn model').getByRole('button', { name: 'Stop Churn model' }).click();
  await confirm(page, 'Stop');
  await expectState(row(page, 'Churn model'), 'Stopped');
  expect(await driver.list('pods', project)).toEqual([]);

  await page.getByRole('button', { name: 'Start Churn model' }).click();
  await expectState(row(page, 'Churn model'), 'Running');
  lab = new JupyterLab(await openWorkload(page, 'Churn model'));
  await lab.file('findings.ipynb').dblclick();
  await expect(lab.output).toContainText('answer 42 on 4.4.');
});
