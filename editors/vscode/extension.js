// Starts `skgtool lsp`, which does all the work.
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");
const { activationEvents } = require("./package.json");

const documentSelector = activationEvents.flatMap((event) =>
  ["file", "untitled"].map((scheme) => ({ scheme, language: event.replace("onLanguage:", "") })),
);
let client;

async function start() {
  const settings = vscode.workspace.getConfiguration("skgtool");
  const command = settings.get("path");
  const server = { command, args: ["lsp", ...settings.get("arguments")] };
  client = new LanguageClient("skgtool", server, { documentSelector });
  try {
    await client.start();
  } catch {
    const remedy = "Check skgtool.path and skgtool.arguments in the settings.";
    vscode.window.showErrorMessage(`${command} did not start. ${remedy}`);
  }
}

async function stop() {
  if (client?.isRunning()) await client.stop();
}

exports.activate = (context) => {
  let started = start();
  const onChange = (change) => {
    if (change.affectsConfiguration("skgtool")) started = started.then(stop).then(start, start);
  };
  context.subscriptions.push(vscode.workspace.onDidChangeConfiguration(onChange));
};
exports.deactivate = stop;
