// What a Jupyter server hides from its clients, tested through Python's jupyter_client.
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { expect, test } from '@jest/globals';
import { jupyterPython, until } from '../../../test/support/jupyter.ts';
import { describeWith } from '../../../test/support/programs.ts';
import { toyHome } from '../../../test/toy-kernel/home.ts';

const TOY_FOLDER = fileURLToPath(new URL('../../../test/toy-kernel', import.meta.url));

/** Runs `body` with a `manager` and a `client` of a new kernel, and returns what it reports. */
function withRawClient(body: string, options = '') {
  const home = toyHome();
  const script = `from raw_client import *\nwith toy_kernel(${options}) as (manager, client):${body}`;
  const { stdout, stderr } = spawnSync(jupyterPython(), ['-B', '-c', script], {
    cwd: home.prefix,
    env: { ...home.environment, PYTHONPATH: TOY_FOLDER },
    encoding: 'utf8',
    timeout: 50_000,
  });
  if (!stdout) throw new Error(stderr);
  return { ...JSON.parse(stdout), log: stderr };
}

/** A zombie is not running: in a container, nothing may ever collect an orphan. */
function isRunning(id: number) {
  const state = spawnSync('ps', ['-o', 'stat=', '-p', String(id)], { encoding: 'utf8' }).stdout;
  return /^\s*[^Z\s]/.test(state);
}

const BUSY_WITH_A_CHILD = `"""
  console.log(JSON.stringify([process.pid, require('child_process').spawn('sleep', ['99']).pid]));
  for (;;) {}"""`;

describeWith('jupyter', 'the sockets', () => {
  test('work over ipc', () => {
    const body = `
      report(result=result_of(client, "return 6 * 7"))`;
    expect(withRawClient(body, 'transport="ipc", ip="kernel"').result).toBe('42');
  });

  test('drop forged, replayed and unanswerable messages, and go on', () => {
    const { count, log } = withRawClient(`
      session, socket = client.session, client.shell_channel.socket
      def frames(content):
          return session.serialize(session.msg("execute_request", content))
      def signed(*parts):
          return [b"<IDS|MSG>", session.sign(parts), *parts]
      counting = {"code": "state.n = (state.n ?? 0) + 1"}
      good, forged, unsigned = frames(counting), frames(counting), frames(counting)
      forged[1], unsigned[1] = b"0" * 64, b""
      for message in [
          good, good, forged, unsigned, [b"noise"], good[:4], signed(b"{}", *good[3:]),
          session.serialize(session.msg("comm_open", {"comm_id": 3})),
          session.serialize(session.msg("request_of_the_future", {})),
      ]:
          socket.send_multipart(message)
      report(count=result_of(client, "return state.n"))`);
    expect(count).toBe('1');
    expect(log.match(/Dropped a message/g)).toHaveLength(7);
  });

  test('answer a malformed request with an error that names the field', () => {
    const { replies, urgent } = withRawClient(`
      session = client.session
      def ask(channel, kind, content, **header):
          message = session.msg(kind, content)
          message["header"].update(header)
          channel.send(message)
          reply = channel.get_msg(timeout=PATIENCE)
          assert reply["parent_header"]["msg_id"] == message["msg_id"]
          while published(client, "status")["parent_header"].get("msg_id") != message["msg_id"]:
              pass
          return {"type": reply["msg_type"], **reply["content"]}
      replies = [
          ask(client.shell_channel, "execute_request", {"code": 3}),
          ask(client.shell_channel, "execute_request", b"null"),
          ask(client.shell_channel, "execute_request", {"code": ""}, session=7),
          ask(client.shell_channel, "complete_request", {"code": "", "cursor_pos": "1"}),
          ask(client.shell_channel, "inspect_request", {}),
          ask(client.shell_channel, "is_complete_request", b"{"),
          ask(client.shell_channel, "history_request", {"hist_access_type": "all"}),
      ]
      start_cell(client, "console.log(1); for (;;) {}")
      report(replies=replies, urgent=ask(client.control_channel, "shutdown_request", {"restart": 1}))`);
    const refusal = (type: string, field: string) => ({
      type: `${type}_reply`,
      status: 'error',
      evalue: expect.stringContaining(`: ${field} is not`),
    });
    expect([...replies, urgent]).toMatchObject([
      { ...refusal('execute', 'code'), execution_count: 0 },
      refusal('execute', 'content'),
      refusal('execute', 'session'),
      refusal('complete', 'cursor_pos'),
      refusal('inspect', 'code'),
      refusal('is_complete', 'content'),
      refusal('history', 'hist_access_type'),
      refusal('shutdown', 'restart'),
    ]);
  });

  test('answer heartbeats and kernel info while a cell is busy', () => {
    const findings = withRawClient(`
      start_cell(client, "console.log(1); for (;;) {}")
      heart = manager.connect_hb()
      heart.send(b"ping")
      client.control_channel.send(client.session.msg("kernel_info_request"))
      report(
          echo=heart.recv().decode(),
          shell=client.kernel_info(reply=True, timeout=PATIENCE)["content"]["status"],
          control=client.get_control_msg(timeout=PATIENCE)["content"]["status"],
      )
      heart.close()`);
    expect(findings).toMatchObject({ echo: 'ping', shell: 'ok', control: 'ok' });
  });

  test('keep the output of a cell that ends before its client has subscribed', () => {
    const { results } = withRawClient(`
      late = type(manager)(kernel_name=manager.kernel_name)
      late.start_kernel()
      shell = late.connect_shell()
      late.session.send(shell, "execute_request", {"code": "return 6 * 7"})
      shell.poll(PATIENCE * 1000)
      iopub, results = late.connect_iopub(), []
      while not results and iopub.poll(10_000):
          _, message = late.session.recv(iopub)
          if message["msg_type"] == "execute_result":
              results.append(message["content"]["data"]["text/plain"])
      shell.close()
      iopub.close()
      late.shutdown_kernel(now=True)
      report(results=results)`);
    expect(results).toEqual(['42']);
  });

  test('welcome every subscriber', () => {
    const { welcome } = withRawClient(`
      second = manager.connect_iopub()
      second.poll(PATIENCE * 1000)
      _, message = client.session.recv(second)
      report(welcome=[message["msg_type"], message["parent_header"], message["content"]])
      second.close()`);
    expect(welcome).toEqual(['iopub_welcome', {}, { subscription: '' }]);
  });
});

describeWith('jupyter', 'a busy kernel and its child process', () => {
  test('end on a shutdown request', async () => {
    const { reply, status, processes } = withRawClient(`
      processes = json.loads(start_cell(client, ${BUSY_WITH_A_CHILD}))
      reply = client.shutdown(restart=True, reply=True, timeout=PATIENCE)["content"]
      report(reply=reply, status=manager.provisioner.process.wait(PATIENCE), processes=processes)
      os._exit(0)`);
    expect(reply).toEqual({ status: 'ok', restart: true });
    expect(status).toBe(0);
    await until(() => !processes.some(isRunning));
  });

  test('end when their launcher is killed', async () => {
    const { processes } = withRawClient(`
      report(processes=json.loads(start_cell(client, ${BUSY_WITH_A_CHILD})))
      os.kill(os.getpid(), 9)`);
    expect(processes).toHaveLength(2);
    await until(() => !processes.some(isRunning));
  });
});
