import './Briefing.css';
import { ChevronDown, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { CriteriaEditor } from './CriteriaEditor';
import { Findings } from './Proof';
import { type BriefingPart, criteriaOnShow, isGoing, isModelsRun, openBriefing, useRun } from './run-store';
import { useSourceLinks } from './source-links';
import { changeCriteria } from './steering';

/** What the agent goes by: its criteria, plan and findings. One is open at a time, and gives way to a waiting step. */
export function Briefing(): ReactNode {
  const state = useRun();
  const linkTo = useSourceLinks();
  const { checklist = [], findings = [] } = state.session?.run ?? {};
  const criteria = criteriaOnShow(state);
  const canEdit = isGoing(state) ? isModelsRun(state.session) : state.decider === 'model' && state.goal.trim() !== '';
  const criteriaCount = (criteria?.checks.length ?? 0) + (criteria?.isQuestion ? 1 : 0);
  const unsupported = findings.filter(({ isSeen }) => !isSeen).length;
  const amounts: Record<BriefingPart, number> = {
    Criteria: criteriaCount,
    Plan: checklist.length,
    Findings: findings.length,
  };
  const parts = (Object.keys(amounts) as BriefingPart[]).filter(
    (part) => amounts[part] > 0 || (part === 'Criteria' && canEdit),
  );
  // Until the user chooses, criteria are open for as long as they can still decide a run.
  const areDue = criteriaCount > 0 && (isGoing(state) || criteria?.by === 'user');
  const open = parts.find((part) => part === (state.briefing ?? (areDue && 'Criteria')));
  if (parts.length === 0) return null;

  return (
    <>
      <div className="briefing-parts">
        {parts.map((part) => (
          <button
            key={part}
            className="quiet"
            aria-expanded={part === open}
            onClick={() => openBriefing(part === open ? 'none' : part)}
          >
            {part === open ? <ChevronDown size={12} /> : <ChevronRight size={12} />}
            {part} {amounts[part] > 0 && <small>{amounts[part]}</small>}
            {part === 'Criteria' && criteriaCount > 0 && criteria?.by === 'user' && <small>yours</small>}
            {part === 'Findings' && unsupported > 0 && (
              <i role="img" aria-label={`${unsupported} unsupported`} title={`${unsupported} unsupported`} />
            )}
          </button>
        ))}
      </div>
      {open && (
        <div key={open} className="briefing" role="region" aria-label={open} tabIndex={0}>
          {open === 'Criteria' && (
            <CriteriaEditor criteria={criteria} onChange={canEdit ? changeCriteria : undefined} />
          )}
          {open === 'Plan' && (
            <ul className="plan">
              {checklist.map((item, at) => (
                <li key={at}>{item}</li>
              ))}
            </ul>
          )}
          {open === 'Findings' && <Findings findings={findings.toReversed()} linkTo={linkTo} />}
        </div>
      )}
    </>
  );
}
