import { type Condition, type Question, questionsOf } from '@niwa/model';
import { quote } from './quote.ts';

const WILDCARDS: Readonly<Record<string, string>> = { '*': '.*', '?': '.' };

function patternOf(like: string): string {
  return `^${like.replace(/[$%()*+.?[\]^-]/g, (mark) => WILDCARDS[mark] ?? `%${mark}`)}$`;
}

function renderQuestion(question: Question, api: string, negated: boolean): string {
  if ('unknown' in question) throw new TypeError('Luau cannot ask this');
  if ('is' in question)
    return `${api}.machine.${question.fact} ${negated ? '~=' : '=='} ${quote(question.is)}`;
  const lead = `${negated ? 'not ' : ''}${api}`;
  if ('like' in question)
    return `${lead}.machine.${question.fact}:match(${quote(patternOf(question.like))})`;
  if ('command' in question) return `${lead}.command(${quote(question.command)})`;
  const type = question.type ? `, ${quote(question.type)}` : '';
  return `${lead}.exists(${quote(question.exists)}${type})`;
}

/** A condition as a Luau expression. */
export function renderCondition(condition: Condition, api = 'niwa'): string {
  if (typeof condition === 'boolean') return String(condition);
  const part = (each: Condition): string => {
    const text = renderCondition(each, api);
    return typeof each === 'object' && ('all' in each || 'any' in each) ? `(${text})` : text;
  };
  if ('all' in condition) return condition.all.map(part).join(' and ');
  if ('any' in condition) return condition.any.map(part).join(' or ');
  return 'not' in condition
    ? renderQuestion(condition.not, api, true)
    : renderQuestion(condition, api, false);
}

/** The same as a value. A pattern that does not match gives nil, which a table would not hold. */
export function renderTruth(condition: Condition, api: string): string {
  const mayBeNil = questionsOf(condition).some(([each, negated]) => 'like' in each && !negated);
  return renderCondition(condition, api) + (mayBeNil ? ' or false' : '');
}
