export default {
  identity: 'once:first',
  line: 'niwa.once("first", function() end)',
  cannot: {
    undo: 'a body that has run stays run',
    remove: 'its mark outlives its line',
    change: 'the journal is all there is of it',
    breakReading: 'the journal is all there is of it',
    odd: 'it puts nothing on the machine',
  },
};
