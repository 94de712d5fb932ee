import { Label, Radio } from '@patternfly/react-core';
import type { TensorboardVersion } from '@slipway/shared/api/tensorboards';
import { Field } from '../../components/form/field';
import { useImageChoice } from '../images/use-image-choice';

export function VersionPicker({ versions }: { versions: TensorboardVersion[] }) {
  const { choice, choose, error } = useImageChoice();
  const isChosen = ({ selection, namespace }: TensorboardVersion) =>
    selection === choice.imageSelection && namespace === choice.imageNamespace;
  const unavailableHint =
    versions.some(isChosen) || !choice.imageSelection
      ? undefined
      : `This TensorBoard uses ${choice.imageSelection}, which is no longer offered.`;
  return (
    <Field fieldId="version" label="Version" role="radiogroup" isStack help={unavailableHint} error={error}>
      {versions.map((entry, index) => (
        <Radio
          key={`${entry.namespace}/${entry.selection}`}
          id={`version-${index}`}
          name="version"
          isChecked={isChosen(entry)}
          onChange={() => choose(entry.namespace, entry.selection)}
          label={
            <>
              {entry.version}{' '}
              {entry.default && (
                <Label isCompact color="green">
                  Default
                </Label>
              )}
            </>
          }
          description={`${entry.selection} · reads ${entry.readsS3 ? 'volumes and S3' : 'volumes only'}`}
        />
      ))}
    </Field>
  );
}
