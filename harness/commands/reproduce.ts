// `harness reproduce`: runs an experiment's jobs, writes its CSV and figure, and judges its claims.
import papaparse from 'papaparse';
import { command, renderSvg } from '../../kernel/index.ts';
import { judge, printJudgement } from '../experiments/claims.ts';
import { jobsOf, PROFILES } from '../experiments/experiment.ts';
import { EXPERIMENTS } from '../experiments/experiments.ts';
import { runJob } from '../experiments/job.ts';
import { outputFolder } from './output-folder.ts';

export const reproduceCommand = command({
  name: 'reproduce',
  summary: "Run one of the paper's experiments and judge its claims",
  options: {
    figure: {
      type: 'string',
      choices: EXPERIMENTS.map(({ figure }) => figure),
      requiresArg: true,
      demandOption: true,
      describe: "The figure's number in the paper",
    },
    method: {
      choices: [...new Set(EXPERIMENTS.flatMap(({ methods }) => methods.map(({ name }) => name)))],
      requiresArg: true,
      describe: 'Run only this method',
    },
    profile: {
      choices: PROFILES,
      requiresArg: true,
      default: PROFILES[0],
      describe: 'Few seeds or many',
    },
    out: {
      type: 'string',
      requiresArg: true,
      default: 'runs/latest',
      describe: 'The folder to write to',
    },
  },
  async perform({ figure, method, profile, out }, workspace) {
    const experiment = EXPERIMENTS.find((candidate) => candidate.figure === figure)!;
    const { title, measure, chart } = experiment;
    const writeResult = outputFolder(out, 'results');
    const writeFigure = outputFolder(out, 'paper-figures');

    const jobs = jobsOf(experiment, profile).filter((job) => !method || job.method.name === method);
    const results = jobs.map((job, done) => {
      const text = `${job.method.name} on ${job.task.name}, seed ${job.seed}`;
      workspace.progress({ fraction: done / jobs.length, text });
      return runJob(job);
    });

    // All three are made before any is written, so that a failure does not mix two runs' files.
    const csv = papaparse.unparse(
      results.flatMap((result) => measure.rows(result)),
      { newline: '\n' },
    );
    const spec = chart(title, results);
    const svg = await renderSvg(spec);
    const files = [
      writeResult(`figure-${figure}.csv`, `${csv}\n`),
      writeFigure(`figure-${figure}.vl.json`, `${JSON.stringify(spec, null, 2)}\n`),
      writeFigure(`figure-${figure}.svg`, `${svg}\n`),
    ];

    const { summary, lines } = measure.summarise(results);
    const claims = judge(experiment.claims, results);
    const paragraphs = [
      [`Figure ${figure}: ${title} (${profile} profile)`, ...lines],
      claims.map(printJudgement),
      files.map((file) => `wrote ${file}`),
    ];
    return {
      report: { figure, profile, summary, claims, files },
      text: `${paragraphs.map((paragraph) => paragraph.join('\n')).join('\n\n')}\n`,
    };
  },
});
