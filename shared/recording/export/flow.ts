import { compileTest, describeLeftOut, flowText } from '../../flow/compile/compile';
import { type TestExporter, writeText } from './job';

export const exportFlow: TestExporter = async (source, job) => {
  const compiled = await compileTest(source, job);
  describeLeftOut(compiled).forEach((line) => job.note?.(line));
  await writeText(job, flowText(compiled));
};
