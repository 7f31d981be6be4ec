package data

import "time"

// githubEvent is declared as clients of that API do it: every field is a pointer, and one type serves each kind of thing.
type githubEvent struct {
	Type      *string           `json:"type,omitempty"`
	CreatedAt *time.Time        `json:"created_at,omitempty"`
	Actor     *githubUser       `json:"actor,omitempty"`
	Repo      *githubRepository `json:"repo,omitempty"`
	Public    *bool             `json:"public,omitempty"`
	Payload   *githubPayload    `json:"payload,omitempty"`
	ID        *string           `json:"id,omitempty"`
	Org       *githubUser       `json:"org,omitempty"`
}

type githubUser struct {
	Login             *string `json:"login,omitempty"`
	ID                *int64  `json:"id,omitempty"`
	Type              *string `json:"type,omitempty"`
	GravatarID        *string `json:"gravatar_id,omitempty"`
	URL               *string `json:"url,omitempty"`
	AvatarURL         *string `json:"avatar_url,omitempty"`
	GistsURL          *string `json:"gists_url,omitempty"`
	SubscriptionsURL  *string `json:"subscriptions_url,omitempty"`
	OrganizationsURL  *string `json:"organizations_url,omitempty"`
	ReceivedEventsURL *string `json:"received_events_url,omitempty"`
	ReposURL          *string `json:"repos_url,omitempty"`
	StarredURL        *string `json:"starred_url,omitempty"`
	EventsURL         *string `json:"events_url,omitempty"`
	FollowersURL      *string `json:"followers_url,omitempty"`
	FollowingURL      *string `json:"following_url,omitempty"`
}

type githubRepository struct {
	ID               *int64      `json:"id,omitempty"`
	Name             *string     `json:"name,omitempty"`
	FullName         *string     `json:"full_name,omitempty"`
	Owner            *githubUser `json:"owner,omitempty"`
	Description      *string     `json:"description,omitempty"`
	Homepage         *string     `json:"homepage,omitempty"`
	Language         *string     `json:"language,omitempty"`
	Private          *bool       `json:"private,omitempty"`
	Public           *bool       `json:"public,omitempty"`
	Fork             *bool       `json:"fork,omitempty"`
	CreatedAt        *time.Time  `json:"created_at,omitempty"`
	UpdatedAt        *time.Time  `json:"updated_at,omitempty"`
	PushedAt         *time.Time  `json:"pushed_at,omitempty"`
	Size             *int        `json:"size,omitempty"`
	Forks            *int        `json:"forks,omitempty"`
	ForksCount       *int        `json:"forks_count,omitempty"`
	Watchers         *int        `json:"watchers,omitempty"`
	WatchersCount    *int        `json:"watchers_count,omitempty"`
	OpenIssues       *int        `json:"open_issues,omitempty"`
	OpenIssuesCount  *int        `json:"open_issues_count,omitempty"`
	HasIssues        *bool       `json:"has_issues,omitempty"`
	HasWiki          *bool       `json:"has_wiki,omitempty"`
	HasDownloads     *bool       `json:"has_downloads,omitempty"`
	URL              *string     `json:"url,omitempty"`
	HTMLURL          *string     `json:"html_url,omitempty"`
	CloneURL         *string     `json:"clone_url,omitempty"`
	GitURL           *string     `json:"git_url,omitempty"`
	SSHURL           *string     `json:"ssh_url,omitempty"`
	SVNURL           *string     `json:"svn_url,omitempty"`
	MirrorURL        *string     `json:"mirror_url,omitempty"`
	ArchiveURL       *string     `json:"archive_url,omitempty"`
	AssigneesURL     *string     `json:"assignees_url,omitempty"`
	BlobsURL         *string     `json:"blobs_url,omitempty"`
	BranchesURL      *string     `json:"branches_url,omitempty"`
	CollaboratorsURL *string     `json:"collaborators_url,omitempty"`
	CommentsURL      *string     `json:"comments_url,omitempty"`
	CommitsURL       *string     `json:"commits_url,omitempty"`
	CompareURL       *string     `json:"compare_url,omitempty"`
	ContentsURL      *string     `json:"contents_url,omitempty"`
	ContributorsURL  *string     `json:"contributors_url,omitempty"`
	DownloadsURL     *string     `json:"downloads_url,omitempty"`
	EventsURL        *string     `json:"events_url,omitempty"`
	ForksURL         *string     `json:"forks_url,omitempty"`
	GitCommitsURL    *string     `json:"git_commits_url,omitempty"`
	GitRefsURL       *string     `json:"git_refs_url,omitempty"`
	GitTagsURL       *string     `json:"git_tags_url,omitempty"`
	HooksURL         *string     `json:"hooks_url,omitempty"`
	IssueCommentURL  *string     `json:"issue_comment_url,omitempty"`
	IssueEventsURL   *string     `json:"issue_events_url,omitempty"`
	IssuesURL        *string     `json:"issues_url,omitempty"`
	KeysURL          *string     `json:"keys_url,omitempty"`
	LabelsURL        *string     `json:"labels_url,omitempty"`
	LanguagesURL     *string     `json:"languages_url,omitempty"`
	MergesURL        *string     `json:"merges_url,omitempty"`
	MilestonesURL    *string     `json:"milestones_url,omitempty"`
	NotificationsURL *string     `json:"notifications_url,omitempty"`
	PullsURL         *string     `json:"pulls_url,omitempty"`
	StargazersURL    *string     `json:"stargazers_url,omitempty"`
	StatusesURL      *string     `json:"statuses_url,omitempty"`
	SubscribersURL   *string     `json:"subscribers_url,omitempty"`
	SubscriptionURL  *string     `json:"subscription_url,omitempty"`
	TagsURL          *string     `json:"tags_url,omitempty"`
	TeamsURL         *string     `json:"teams_url,omitempty"`
	TreesURL         *string     `json:"trees_url,omitempty"`
}

type githubPayload struct {
	Action       *string           `json:"action,omitempty"`
	PushID       *int64            `json:"push_id,omitempty"`
	Ref          *string           `json:"ref,omitempty"`
	RefType      *string           `json:"ref_type,omitempty"`
	MasterBranch *string           `json:"master_branch,omitempty"`
	Description  *string           `json:"description,omitempty"`
	Head         *string           `json:"head,omitempty"`
	Before       *string           `json:"before,omitempty"`
	Size         *int              `json:"size,omitempty"`
	DistinctSize *int              `json:"distinct_size,omitempty"`
	Commits      []*githubCommit   `json:"commits,omitempty"`
	Forkee       *githubRepository `json:"forkee,omitempty"`
	Issue        *githubIssue      `json:"issue,omitempty"`
	Comment      *githubComment    `json:"comment,omitempty"`
	Pages        []*githubPage     `json:"pages,omitempty"`
}

type githubCommit struct {
	SHA      *string       `json:"sha,omitempty"`
	Message  *string       `json:"message,omitempty"`
	Author   *githubAuthor `json:"author,omitempty"`
	Distinct *bool         `json:"distinct,omitempty"`
	URL      *string       `json:"url,omitempty"`
}

type githubAuthor struct {
	Name  *string `json:"name,omitempty"`
	Email *string `json:"email,omitempty"`
}

type githubIssue struct {
	ID          *int64           `json:"id,omitempty"`
	Number      *int             `json:"number,omitempty"`
	State       *string          `json:"state,omitempty"`
	Title       *string          `json:"title,omitempty"`
	Body        *string          `json:"body,omitempty"`
	User        *githubUser      `json:"user,omitempty"`
	Assignee    *githubUser      `json:"assignee,omitempty"`
	Labels      []*githubLabel   `json:"labels,omitempty"`
	Milestone   *githubMilestone `json:"milestone,omitempty"`
	Comments    *int             `json:"comments,omitempty"`
	PullRequest *githubPullLinks `json:"pull_request,omitempty"`
	CreatedAt   *time.Time       `json:"created_at,omitempty"`
	UpdatedAt   *time.Time       `json:"updated_at,omitempty"`
	ClosedAt    *time.Time       `json:"closed_at,omitempty"`
	URL         *string          `json:"url,omitempty"`
	HTMLURL     *string          `json:"html_url,omitempty"`
	LabelsURL   *string          `json:"labels_url,omitempty"`
	EventsURL   *string          `json:"events_url,omitempty"`
	CommentsURL *string          `json:"comments_url,omitempty"`
}

type githubLabel struct {
	Name  *string `json:"name,omitempty"`
	Color *string `json:"color,omitempty"`
}

type githubMilestone struct {
	Number *int    `json:"number,omitempty"`
	Title  *string `json:"title,omitempty"`
}

type githubPullLinks struct {
	HTMLURL  *string `json:"html_url,omitempty"`
	DiffURL  *string `json:"diff_url,omitempty"`
	PatchURL *string `json:"patch_url,omitempty"`
}

type githubComment struct {
	ID        *int64      `json:"id,omitempty"`
	Body      *string     `json:"body,omitempty"`
	User      *githubUser `json:"user,omitempty"`
	CreatedAt *time.Time  `json:"created_at,omitempty"`
	UpdatedAt *time.Time  `json:"updated_at,omitempty"`
	URL       *string     `json:"url,omitempty"`
	IssueURL  *string     `json:"issue_url,omitempty"`
}

type githubPage struct {
	PageName *string `json:"page_name,omitempty"`
	Title    *string `json:"title,omitempty"`
	Summary  *string `json:"summary,omitempty"`
	Action   *string `json:"action,omitempty"`
	SHA      *string `json:"sha,omitempty"`
	HTMLURL  *string `json:"html_url,omitempty"`
}
