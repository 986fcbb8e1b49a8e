import { Exit, recall, say } from '../../../../test/stand-ins/state.ts';

function printDisabled([, domain]) {
  if (domain !== 'system') throw new Exit(64, 'Unrecognized target specifier.');
  const { word } = recall('sshd');
  say('\n\tdisabled services = {\n\t\t"com.apple.ftpd" => disabled');
  if (word) say(`\t\t"com.openssh.sshd" => ${word}`);
  say('\t\t"com.openssh.sshd-keygen" => enabled\n\t}');
}

export default { 'launchctl print-disabled': printDisabled };
