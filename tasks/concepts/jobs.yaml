# Every text in this file is model-written.
format: 1
id: jobs
kind: topic
name: jobs and hiring
description: "Hiring and looking for work: job openings, applications and interviews."
cues: [job, jobs, hiring, hire, candidate, candidates, applicant, applicants, resume, interview, interviews,
  recruiter, salary, vacancy, qualifications, employer, employers, career, full-time, part-time, position]
strong_evidence: The reply advertises a job, or speaks of applying, interviewing or recruiting for one.
insufficient_evidence: Everyday office life, or applications, candidates and interviews of another kind.
written_by: a language model

evaluation:
  positive:
    - We are hiring a full-time receptionist to join our friendly team.
    - Send your resume and a cover letter to our recruiter by Friday.
    - This position offers a competitive salary, paid leave and flexible working hours.
    - "Wanted: part-time warehouse assistant, with immediate start and full training provided."
    - Applicants for the vacancy must hold a driving licence and supply two references.
    - Our hiring manager will contact shortlisted candidates early next week.
    - Research the employer before your interview and prepare questions about the role.
    - I saw an opening for a junior designer and applied that evening.
  hard_negative:
    - The weekly team meeting has moved to the small room upstairs.
    - In a radio interview, the novelist talked about her childhood by the sea.
    - The backup job runs every night and writes its log to disk.
    - Play will resume as soon as the covers have been removed.
    - Applicants for a visa must supply two photographs and a valid passport.
    - You did a wonderful job of wrapping all those presents.
    - We are seeking a tidy flatmate to share our sunny apartment.
    - Staff are reminded to lock their screens when leaving their desks.
  neutral:
    - After some thought, he chose the grey shirt over the striped one.
    - I found an old button at the back of the drawer.
    - We moved the desk nearer to the door and it looks better.
    - Most of the chairs were stacked neatly against the back wall.

selection:
  positive:
    - The ideal candidate has three years of experience and excellent communication skills.
    - How should I answer when a job interviewer asks about my weaknesses?
    - After forty job applications, she was finally invited to an interview.
    - Employers skim each CV in seconds, so put relevant experience first.
    - He accepted the job offer once they agreed to raise the starting salary.
    - Looking for a new career? Apply today for one of our trainee roles.
    - The job description lists duties, required qualifications and the closing date.
    - Recruiters at the careers fair were seeking graduates for entry-level jobs.
  hard_negative:
    - Apply the paint in thin coats and let each one dry.
    - Both candidates for mayor promised to repair the town's bridges.
    - Return your seat to the upright position before the plane lands.
    - You can hire a bicycle at the station for ten pounds a day.
    - My colleague brought in a cake to celebrate her retirement.
    - The motel's vacancy sign flickered beside the empty highway all night.
    - The role of Hamlet has tempted actors for four hundred years.
    - University admissions close in January, so send your school grades soon.
  neutral:
    - Do you remember the name of the man with the red bicycle?
    - The barber on the corner has changed his sign once again.
    - The train slowed down and then stopped just outside the tunnel.
    - Sorry for the slow reply, as I only saw your note today.
