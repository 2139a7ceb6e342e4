import { groupBy, total } from '../base/lists';
import { isUnchecked } from './edits';
import type { Finding } from './outcomes';
import type { Report } from './reports';
import type { Review } from './review';

/** The unit of reviewing: one outcome of one study, with all its mentions. */
export interface StudyOutcome {
  findings: Finding[];
  /** That of its surest mention. */
  confidence: number;
}

/** A suggestion by rule has no confidence, and is taken to be as likely right as wrong. */
const BY_RULE = 0.5;

export function studyOutcomes(review: Review, findings: readonly Finding[]): StudyOutcome[] {
  const groups = groupBy(findings, ({ study, mention }) => `${study.label}\n${review.decidedWith(mention)}`);
  return [...groups.values()].map((members) => ({
    findings: members,
    confidence: Math.max(...members.map(({ mention }) => mention.confidence ?? BY_RULE)),
  }));
}

/** The unchecked outcomes, those that the model is least sure of first. */
export function leastCertainFirst(review: Review): StudyOutcome[] {
  return studyOutcomes(
    review,
    review.findings.filter(({ mention }) => isUnchecked(mention)),
  ).sort((a, b) => a.confidence - b.confidence);
}

/** The unfinished records, those first in which the model has most doubt, and so most to learn. */
export function worthReviewing(review: Review): Report[] {
  const doubt = ({ record }: Report): number =>
    total(record.outcomes.map(({ confidence }) => confidence * (1 - confidence)));
  return review.included.filter(({ finished }) => !finished).sort((a, b) => doubt(b) - doubt(a));
}
