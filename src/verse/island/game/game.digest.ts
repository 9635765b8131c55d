export default `# Starts the game: the players spawn, and each device's OnBegin runs to its first wait.
Begin<public>():void
# Ends the round with each OnEnd, and begins the next. Devices start afresh; players and saved data stay.
NextRound<public>():void
# Ends the session, and begins a new one with the same players and their saved data.
Restart<public>():void
# Succeeds once a device or a rule of Island Settings has ended the round or the game, which takes a tick.
RoundIsOver<public>()<transacts><decides>:void
# Succeeds once the last of Island Settings' TotalRounds, a match point or an end game device has ended the game.
GameIsOver<public>()<transacts><decides>:void
# The number of the team that won the round that just ended. Stops the test if nothing modelled decides it.
TeamThatWon<public>()<transacts>:int
`;
