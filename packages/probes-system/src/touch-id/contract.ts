const local = (text) => (world) => world.write(`${world.etc}/pam.d/sudo_local`, text);

/** PAM as macOS 14 ships it. */
export function withPam(world) {
  world.write(`${world.etc}/pam.d/sudo`, '# sudo\nauth       include        sudo_local\n');
  world.write(`${world.env.NIWA_ROOT}/usr/lib/pam/pam_tid.so.2`, '');
}

export default {
  identity: 'touch_id_sudo',
  line: 'niwa.touch_id_sudo(true)',
  prepare: withPam,
  starts: { "Apple's template": local('# uncomment\n#auth       sufficient     pam_tid.so') },
  isSwitch: true,
  change: local('#auth sufficient pam_tid.so\n'),
  breakReading: local('auth required pam_tid.so\n'),
  cannot: { remove: 'it is always on or off', odd: 'it takes no text' },
};
