import { ExpandableSection, Label, LabelGroup, Radio } from '@patternfly/react-core';
import type { Image, ImageTag } from '@slipway/shared/api/images';
import { Field } from '../../components/form/field';
import { formatPackage } from './search-images';

export function TagPicker({
  image,
  tag,
  onChoose,
}: {
  image: Image;
  tag: ImageTag;
  onChoose: (tag: ImageTag) => void;
}) {
  return (
    <Field fieldId="tag" label={`Tag of ${image.displayName}`} role="radiogroup" isStack>
      {image.tags.map((candidate) => (
        <Radio
          key={candidate.name}
          id={`tag-${candidate.name}`}
          name="tag"
          isChecked={candidate === tag}
          onChange={() => onChoose(candidate)}
          label={
            <>
              {candidate.name}{' '}
              {candidate.recommended && (
                <Label isCompact color="green">
                  Recommended
                </Label>
              )}
            </>
          }
          description={candidate.software.map(formatPackage).join(' · ') || undefined}
        />
      ))}
      {image.unavailableTags.map(({ name, reason }) => (
        <Radio
          key={name}
          id={`tag-${name}`}
          name="tag"
          isDisabled
          isChecked={false}
          label={name}
          description={reason}
          className="slip-wrap"
        />
      ))}
      {tag.packages.length > 0 && (
        <ExpandableSection toggleText={`Packages in ${tag.name} (${tag.packages.length})`}>
          <LabelGroup numLabels={Infinity} aria-label="Packages">
            {tag.packages.map((entry, index) => (
              <Label key={index} variant="outline">
                {formatPackage(entry)}
              </Label>
            ))}
          </LabelGroup>
        </ExpandableSection>
      )}
    </Field>
  );
}
